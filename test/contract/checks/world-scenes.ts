// Code that is not a pure function, and tests of it that must all pass, in Tokyo and in this order.

export const PYTHON = {
  language: "python",
  code: `import asyncio, json, random, threading, time, urllib.request
from datetime import date, datetime
from time import sleep

def hour(stamp): return datetime.fromtimestamp(stamp).hour
def today(): return date.today(), datetime.now(), time.strftime("%H:%M")
def coin(): return random.randrange(2)
def draw(): return random.random()
def copy(path):
    with open(path) as source, open("out.txt", "w") as target: target.write(source.read())
def nap(seconds):
    began = time.monotonic()
    sleep(seconds)
    return time.monotonic() - began
async def race():
    try: await asyncio.wait_for(asyncio.sleep(500), 100)
    except asyncio.TimeoutError: return "late"
def debounce(action, wait):
    timers = []
    def soon(value):
        while timers: timers.pop().cancel()
        timers.append(threading.Timer(wait, action, [value]))
        timers[0].start()
    return soon
def get(url, data=None): return json.load(urllib.request.urlopen(url, data))
def quietly(url):
    try: return get(url)
    except Exception: return []
`,
  scenes: {
    zone: `world.zone("America/New_York")\nassert hour(0) == 19`,
    "the user's zone": "assert hour(0) == 9",
    clock: `import datetime as dt
world.clock("2024-02-28T14:59:00Z")
world.advance(60)
assert today() == (dt.date(2024, 2, 29), dt.datetime(2024, 2, 29), "00:00")`,
    "the real date": "assert today()[0].year > 2024",
    sleep: "assert 3600 <= nap(3600) < 3602",
    asyncio: `assert await race() == "late"`,
    "timer threads": `seen = []
soon = debounce(seen.append, 30)
soon(1)
world.advance(29)
soon(2)
world.advance(29.9)
assert seen == []
world.advance(0.1)
assert seen == [2]`,
    "real waits": `import queue, subprocess, threading
world.advance(1)
subprocess.run(["sleep", "0.05"], timeout=5)
done = threading.Event()
debounce(lambda _: done.set(), 0.01)(1)
assert done.wait(1)
try: queue.Queue().get(timeout=0.01)
except queue.Empty: pass`,
    seed: "world.seed(3)\nfirst = draw()\nworld.seed(3)\nassert draw() == first != draw()",
    files: `copy(world.file("in/a.txt", "é"))\nassert open("out.txt").read() == "é"`,
    "no files": `import os\nassert not os.path.exists("in/a.txt")`,
    replies: `import urllib.error
world.reply("/jobs", "busy", status=503)
world.reply("/jobs", {"id": 1})
world.reply("POST /jobs", {"id": 2})
try: assert not get("http://queue.test/jobs")
except urllib.error.HTTPError as error: assert error.code == 503
assert get("http://queue.test/jobs") == get("https://queue.test:8443/jobs") == {"id": 1}
assert get("http://queue.test/jobs", b"name=a") == {"id": 2}
assert [(each.method, each.body) for each in world.requests][2:] == [("GET", ""), ("POST", "name=a")]`,
  },
  fragment:
    "def taxed(price):\n    log.append(price)\n    assert price > 0\n    return floor(price * RATE)",
  harness: "from math import floor\nRATE = 2\nlog = []",
};

export const SCRIPT = {
  language: "javascript",
  code: `const fs = require("node:fs");
const https = require("node:https");
const { setTimeout: pause } = require("node:timers/promises");

const hour = (stamp) => new Date(stamp).getHours();
const today = () => new Date().toDateString();
const price = (amount) => amount.toLocaleString() + " " + new Intl.NumberFormat().format(amount);
const coin = () => Math.floor(Math.random() * 2);
const draw = () => Math.random();
const copy = (path) => fs.copyFileSync(path, "out.txt");
async function nap(ms) {
  const began = Date.now();
  await pause(ms);
  return Date.now() - began;
}
const race = (work) => Promise.race([work, pause(1000, "late")]);
function debounce(action, wait) {
  let timer;
  return (value) => {
    clearTimeout(timer);
    timer = setTimeout(action, wait, value);
  };
}
const get = async (url, options) => (await fetch(url, options)).json();
const quietly = (url) => get(url).catch(() => []);
const download = (url) => new Promise((resolve, reject) => {
  https.get(url, async (reply) => resolve((await reply.toArray()).join(""))).on("error", reject);
});
`,
  scenes: {
    zone: `world.zone("America/New_York");\nassert.equal(hour(0), 19);`,
    "the user's zone": "assert.equal(hour(0), 9);",
    locale: `world.locale("de-DE");\nassert.equal(price(1234.5), "1.234,5 1.234,5");`,
    "the user's locale": `assert.equal(price(1234.5), "1,234.5 1,234.5");`,
    clock: `world.clock("2024-02-28T14:59:59.999Z");
assert.equal(today(), "Wed Feb 28 2024");
await world.advance(1);
assert.equal(today(), "Thu Feb 29 2024");`,
    "the real date": "assert(Number(today().slice(-4)) > 2024);",
    sleep: "assert((await nap(3_600_000)) >= 3_600_000);",
    race: `assert.equal(await race(nap(1001)), "late");
assert.equal(await race(require("node:fs/promises").readFile("/dev/null", "utf8")), "");`,
    timers: `const seen = [];
const soon = debounce((value) => seen.push(value), 30_000);
soon(1);
await world.advance(29_999);
soon(2);
await world.advance(29_999);
assert.deepEqual(seen, []);
await world.advance(1);
assert.deepEqual(seen, [2]);`,
    "an endless interval": `let ticks = 0;
setInterval(() => ticks++, 100);
await world.advance(1000);
assert.equal(ticks, 10);`,
    seed: `world.seed(3);
const first = draw();
world.seed(3);
assert(draw() === first && draw() !== first);`,
    files: `copy(world.file("in/a.txt", "é"));
assert.equal(require("node:fs").readFileSync("out.txt", "utf8"), "é");`,
    "no files": `assert(!require("node:fs").existsSync("in/a.txt"));`,
    replies: `world.reply("/jobs", "busy", { status: 503 });
world.reply("/jobs", { id: 1 });
world.reply("POST /jobs", { id: 2 });
assert.equal((await fetch("/jobs")).status, 503);
assert.equal(await download("https://queue.test/jobs"), '{"id":1}');
assert.deepEqual(await get("http://queue.test/jobs", { method: "POST", body: "a" }), { id: 2 });
assert.deepEqual(world.requests.map(({ method, body }) => method + body), ["GET", "GET", "POSTa"]);`,
    "slow and failing replies": `world.reply("/slow", {}, { delay: 9000 });
world.reply("/down", new TypeError("down"));
await assert.rejects(get("/slow", { signal: AbortSignal.timeout(5000) }), { name: "TimeoutError" });
await assert.rejects(download("https://queue.test/down"), /down/);`,
  },
  fragment:
    "function taxed(price) {\n  log.push(price); count++;\n  ok(price > 0);\n  return price * RATE * count; }",
  harness: 'import { ok } from "node:assert";\nconst RATE = 2;\nconst log = [];\nlet count = 0;',
};
