// What we use of workerd's Node built-ins. Node's own types would also declare, throughout
// the Worker, globals and modules that it does not have. A library that asks for them gets these.

declare module "node:zlib" {
  export function crc32(bytes: Uint8Array): number;
  export function deflateSync(bytes: Uint8Array): Uint8Array;
  export function inflateRawSync(
    bytes: Uint8Array,
    options: { maxOutputLength: number },
  ): Uint8Array;
  export function createGunzip(): AsyncIterable<Uint8Array>;
}

declare module "node:stream" {
  export function pipeline<Last>(
    source: AsyncIterable<Uint8Array>,
    last: Last,
    ended: () => void,
  ): Last;
}

declare module "node:timers/promises" {
  export function setTimeout(
    ms: number,
    value?: undefined,
    options?: { signal: AbortSignal },
  ): Promise<void>;
}

declare module "node:path" {
  export const posix: {
    basename(path: string): string;
    dirname(path: string): string;
    relative(from: string, to: string): string;
    join(...parts: string[]): string;
  };
}
