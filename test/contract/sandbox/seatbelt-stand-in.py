"""`sandbox-exec` over bubblewrap: it reads the profile's parameters, and none of its rules."""

import os
import sys

bwrap, *arguments = sys.argv[1:]
options = ["--unshare-net", "--proc", "/proc", "--dev", "/dev"]
for path in ("/usr", "/lib", "/lib64", "/etc/alternatives"):
    options += ["--ro-bind-try", path, path]
while arguments[0] == "-D":
    name, path = arguments[1].split("=", 1)
    if not path.startswith("/usr/"):
        options += ["--bind" if name == "FOLDER" else "--ro-bind-try", path, path]
    del arguments[:2]
os.execv(bwrap, [bwrap, *options, "--remount-ro", "/", *arguments[2:]])
