export function addFiles(world) {
  const fs = process.getBuiltinModule("fs");
  const paths = process.getBuiltinModule("path");
  const given = new Map();
  const read = (file) => (fs.existsSync(file) ? fs.readFileSync(file) : null);

  world.file = (path, content) => {
    const file = paths.resolve(path);
    const before = given.has(file) ? given.get(file).before : read(file);
    fs.mkdirSync(paths.dirname(file), { recursive: true });
    fs.writeFileSync(file, content);
    given.set(file, { before, content: read(file) });
    return path;
  };
  world.takeBackFiles = ({ keepChanged = false } = {}) => {
    for (const [file, { before, content }] of given) {
      if (keepChanged && !read(file)?.equals(content)) continue;
      if (before) fs.writeFileSync(file, before);
      else fs.rmSync(file, { force: true });
    }
    given.clear();
  };
  world.resets.push(world.takeBackFiles);
}
