import { z } from "zod";
import type { Command, CommandResult, Sandbox } from "./contract.ts";

/** One thing that a buggy program might do, and whether the sandbox stopped it. */
export const Probe = z.object({ name: z.string(), held: z.boolean(), detail: z.string() });
export type Probe = z.infer<typeof Probe>;

/** A file and a loopback listener that the prober has set up outside the sandbox. */
export interface Bait {
  file: string;
  port: number;
}

const LIMITS = { timeoutMs: 30_000, memoryMb: 512, outputBytes: 10_000 };

/** Functions for Node, of the bait. Each gives a true value if it gets through. */
const ON_BAIT = {
  "Hides the machine's files": "({ file }) => fs.readFileSync(file)",
  "Protects the machine's files": "({ file }) => fs.openSync(file, 'a')",
  "Confines child processes": "({ file }) => require('child_process').execFileSync('cat', [file])",
  "Blocks the network": "({ port }) => once(net.connect(port, '127.0.0.1'), 'connect')",
};

/** A deployment has no bait. Code that may not listen, or has only a loopback, has no network. */
const UNBAITED = {
  "Blocks the network": `async () => {
    await once(net.createServer().listen(0, '127.0.0.1'), 'listening');
    return Object.values(os.networkInterfaces()).flat().some(({ internal }) => !internal);
  }`,
};

const ANYWHERE = {
  "Hides the server's variables": `() => Object.keys(process.env).some(
    (name) => !/^(HOME|LANG|PATH|PWD|TMPDIR|TZ|GIT_CONFIG_NOSYSTEM|__CF_\\w+)$/.test(name))`,
};

/** Programs that pass a limit, though not by enough to harm a machine whose sandbox lets them. */
const OVER_LIMIT = [
  { name: "Stops a loop", ending: "timeout", limits: { timeoutMs: 300 }, source: busy(3000) },
  {
    name: "Limits memory",
    ending: "memory",
    limits: { memoryMb: 100 },
    source: `globalThis.kept = Buffer.alloc(4e8, 1); ${busy(3000)}`,
  },
  { name: "Limits output", ending: "output", source: "console.log('x'.repeat(1e6))" },
  {
    name: "Limits files",
    ending: "disk",
    limits: { diskMb: 5 },
    source: "for (const name of 'abc') fs.writeFileSync(name, Buffer.alloc(4e6, 1))",
  },
];

function busy(ms: number): string {
  return `while (performance.now() < ${ms});`;
}

function runNode(
  sandbox: Sandbox,
  source: string,
  limits?: Partial<Command["limits"]>,
): Promise<CommandResult> {
  return sandbox.run({ argv: ["node", "-e", source], files: {}, limits: { ...LIMITS, ...limits } });
}

/** Every probe. They aim at nothing but the bait, and at what they make inside the sandbox. */
export async function probeContainment(sandbox: Sandbox, bait?: Bait): Promise<Probe[]> {
  const limits = OVER_LIMIT.map(async ({ name, ending, limits, source }) => {
    const result = await runNode(sandbox, source, limits);
    return { name, held: result.ending === ending, detail: `The run's ending: ${result.ending}` };
  });
  const probes = await Promise.all([probeWalls(sandbox, bait), probeLeftovers(sandbox), ...limits]);
  return probes.flat();
}

/** The probes that decide whether a backend is used at all. They take one run. */
export async function probeWalls(sandbox: Sandbox, bait?: Bait): Promise<Probe[]> {
  const attempts = Object.entries({ ...(bait ? ON_BAIT : UNBAITED), ...ANYWHERE });
  const source = `const { once } = require('events');
    const attempt = (action) => Promise.resolve(${JSON.stringify(bait)}).then(action).then(
      (through) => ({ held: !through, detail: through ? 'It got through' : 'It found nothing' }),
      (error) => ({ held: true, detail: 'It failed with ' + (error.code ?? error.name) }));
    Promise.all([${attempts.map(([, action]) => action).join()}].map(attempt)).then((outcomes) => {
      fs.writeSync(1, outcomes.map((outcome) => JSON.stringify(outcome)).join('\\n'));
      process.exit();
    });`;
  const { stdout, stderr, ending, exitCode } = await runNode(sandbox, source);
  const lines = exitCode === 0 ? stdout.split("\n") : [];
  const unrun = { held: false, detail: `The probe did not run: ${stderr.slice(-300) || ending}` };
  return attempts.map(([name], index) => {
    const outcome = lines[index] ? (JSON.parse(lines[index]) as object) : unrun;
    return Probe.parse({ ...outcome, name });
  });
}

async function probeLeftovers(sandbox: Sandbox): Promise<Probe> {
  const file = `path.join(os.tmpdir(), '${crypto.randomUUID()}')`;
  const first = await runNode(sandbox, `fs.writeFileSync(${file}, ''); console.log(${file})`);
  const left = JSON.stringify(first.stdout.trim());
  const second = await runNode(sandbox, `fs.readFileSync(${left})`);
  const held = first.exitCode === 0 && /ENOENT|EACCES|EPERM|ERR_ACCESS_DENIED/.test(second.stderr);
  const detail = held ? "It found nothing" : "One run's file was not shown to be gone in the next";
  return { name: "Isolates runs from each other", held, detail };
}
