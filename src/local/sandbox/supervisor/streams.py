"""A runner's standard streams: files, so that all a test printed can be read the moment it ends."""

import os

KEPT_CHARACTERS = 4000


def nameless_file(content=b"", flags=0):
    """It has no name, so code that tidies the temporary folder breaks nothing."""
    path = os.path.join(os.environ.get("TMPDIR", "/tmp"), ".jury-" + os.urandom(8).hex())
    descriptor = os.open(path, os.O_RDWR | os.O_CREAT | os.O_EXCL | flags, 0o600)
    os.unlink(path)
    os.pwrite(descriptor, content, 0)
    return descriptor


def read_whole(descriptor):
    return os.pread(descriptor, os.fstat(descriptor).st_size, 0).decode("utf-8", "replace")


def digest(data):
    # Imported late, since it loads OpenSSL.
    import hashlib

    return hashlib.sha256(data).hexdigest()


class Streams:
    def __init__(self, stdin):
        given = nameless_file(stdin.encode("utf-8", "replace"))
        self.stdout, self.stderr = (nameless_file(flags=os.O_APPEND) for _ in range(2))
        self.descriptors = [given, self.stdout, self.stderr]

    def printed_bytes(self):
        return os.fstat(self.stdout).st_size + os.fstat(self.stderr).st_size

    def last_errors(self):
        return read_whole(self.stderr)[-KEPT_CHARACTERS:]

    def take_output(self, wanted_characters):
        """What was printed since the last call. Text past the cut is stood for by a digest."""
        whole = read_whole(self.stdout).rstrip()
        os.ftruncate(self.stdout, 0)
        os.ftruncate(self.stderr, 0)
        output = whole[: KEPT_CHARACTERS + wanted_characters]
        if output == whole:
            return {"output": output}
        return {"output": output, "outputDigest": digest(whole.encode())}

    def close(self):
        for descriptor in self.descriptors:
            os.close(descriptor)
