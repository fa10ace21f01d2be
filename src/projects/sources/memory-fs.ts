import type { PromiseFsClient } from "isomorphic-git";

type Contents = Uint8Array | string;

function missing(path: string): Error {
  return Object.assign(new Error(`No such file: ${path}`), { code: "ENOENT" });
}

/** As much of a file system as isomorphic-git needs for a bare repository. Folders are implied. */
export function memoryFs(): PromiseFsClient {
  const files = new Map<string, Contents>();

  function namesIn(folder: string): string[] {
    const below = [...files.keys()].filter((path) => path.startsWith(`${folder}/`));
    return [...new Set(below.map((path) => path.slice(folder.length + 1).replace(/\/.*/, "")))];
  }

  async function stat(path: string): Promise<object> {
    const isFile = files.has(path);
    const isFolder = !isFile && namesIn(path).length > 0;
    if (!isFile && !isFolder) throw missing(path);
    return { isFile: () => isFile, isDirectory: () => isFolder, isSymbolicLink: () => false };
  }

  async function readFile(
    path: string,
    options?: string | { encoding?: string },
  ): Promise<Contents> {
    const contents = files.get(path);
    if (contents === undefined) throw missing(path);
    const asText = typeof options === "string" || options?.encoding !== undefined;
    if (typeof contents === "string") return asText ? contents : new TextEncoder().encode(contents);
    return asText ? new TextDecoder().decode(contents) : contents;
  }

  const nothing = async (): Promise<void> => undefined;
  return {
    promises: {
      readFile,
      writeFile: async (path: string, contents: Contents) => void files.set(path, contents),
      unlink: async (path: string) => void files.delete(path),
      readdir: async (path: string) => namesIn(path),
      stat,
      lstat: stat,
      mkdir: nothing,
      rmdir: nothing,
      readlink: nothing,
      symlink: nothing,
    },
  };
}
