const LOOPBACK = /^(localhost|127\.0\.0\.1|\[::1\])$/;
const UNREACHABLE = /^(ECONNREFUSED|ENETUNREACH|EAI_AGAIN|ENOTFOUND)$/;
/** What a page's relative addresses are taken against. */
const PAGE = "http://localhost";

export function addNetwork(world) {
  const realFetch = globalThis.fetch;
  const pathOf = (url) => url.pathname.replace(/\/+$/, "");
  /** A test may start a server of its own. */
  const isReal = (url) => LOOPBACK.test(url.hostname) && replies.length === 0;
  let replies = [];
  let isWatching = false;

  /** @param {unknown} body */
  world.reply = (target, body = "", { status = 200, headers = {}, delay = 0 } = {}) => {
    const [address, method] = String(target).split(" ").toReversed();
    const isJson =
      typeof body !== "string" && !(body instanceof Uint8Array || body instanceof Error);
    const reply = {
      status,
      delay,
      body: isJson ? JSON.stringify(body) : body,
      headers: isJson ? { "content-type": "application/json", ...headers } : headers,
    };
    const url = new URL(address, PAGE);
    const known = replies.find((each) => each.target === target);
    if (known) known.queue.push(reply);
    else replies.push({ target, method, url, isAnyHost: !URL.canParse(address), queue: [reply] });
  };

  function queueFor(method, url) {
    const near = replies
      .filter((each) => (each.method?.toUpperCase() ?? method) === method)
      .filter((each) => each.isAnyHost || each.url.host === url.host)
      .filter((each) => pathOf(each.url) === pathOf(url))
      .toSorted((first, second) => Number(!first.method) - Number(!second.method));
    // A parameter that no reply names, such as a page size, makes no difference.
    const named = near.flatMap((each) => [...each.url.searchParams.keys()]);
    const queryOf = ({ searchParams }) =>
      JSON.stringify(named.map((name) => searchParams.getAll(name)));
    return near.find((each) => queryOf(each.url) === queryOf(url))?.queue;
  }

  async function answer(method, url, headers, body) {
    world.requests.push({ method, url: url.href, headers, body });
    const queue = queueFor(method, url);
    if (!queue) {
      const blocked = `The test gives no reply for ${method} ${url}, and the sandbox blocks the network.`;
      world.report({ blocked, blockedBy: "network" });
      throw new TypeError(`fetch failed: no reply is canned for ${method} ${url}`);
    }
    world.report({ canned: `${method} ${url}` });
    const reply = queue.length > 1 ? queue.shift() : queue[0];
    if (reply.delay > 0) await new Promise((resolve) => setTimeout(resolve, reply.delay));
    if (reply.body instanceof Error) throw reply.body;
    return reply;
  }

  async function cannedFetch(input, options) {
    const url = new URL(input.url ?? input, PAGE);
    if (isReal(url) && URL.canParse(input.url ?? input)) {
      world.watchSockets();
      return realFetch(input, options);
    }
    const request = new Request(input instanceof Request ? input : url, options);
    const { method, signal } = request;
    signal.throwIfAborted();
    const sent = request.body ? await request.text() : "";
    const { status, headers, body } = await new Promise((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
      answer(method, url, Object.fromEntries(request.headers), sent).then(resolve, reject);
    });
    const response = new Response(body.length > 0 ? body : null, { status, headers });
    return Object.defineProperty(response, "url", { value: url.href });
  }

  /** One end of a connection whose other end is a server that listens nowhere. */
  function cannedSocket(origin) {
    const [near, far] = process.getBuiltinModule("stream").duplexPair();
    const serve = async (request, response) => {
      try {
        const url = new URL(origin + request.url);
        const sent = Buffer.concat(await request.toArray()).toString();
        const { status, headers, body } = await answer(request.method, url, request.headers, sent);
        response.writeHead(status, { ...headers, connection: "close" }).end(body);
      } catch (error) {
        near.destroy(error);
      }
    };
    const server = process.getBuiltinModule("http").createServer((...pair) => void serve(...pair));
    server.emit("connection", far);
    for (const name of ["setTimeout", "setNoDelay", "setKeepAlive", "ref", "unref"]) {
      near[name] = () => near;
    }
    return near;
  }

  /** Apart from `fetch`, since these modules take a while to load. */
  world.watchSockets = () => {
    if (isWatching) return;
    isWatching = true;
    for (const scheme of /** @type {const} */ (["http", "https"])) {
      const agent = process.getBuiltinModule(scheme).Agent.prototype;
      const createConnection = Reflect.get(agent, "createConnection");
      agent.createConnection = function (options, ...rest) {
        const host = options.host.includes(":") ? `[${options.host}]` : options.host;
        const url = new URL(`${scheme}://${host}:${options.port}`);
        return isReal(url)
          ? createConnection.call(this, options, ...rest)
          : cannedSocket(url.origin);
      };
    }
    const socket = process.getBuiltinModule("net").Socket.prototype;
    const connect = Reflect.get(socket, "connect");
    socket.connect = function (...parts) {
      const { EventEmitter, errorMonitor } = process.getBuiltinModule("events");
      EventEmitter.prototype.once.call(this, errorMonitor, ({ code }) => {
        const blocked = `A connection failed (${code}): the sandbox blocks the network.`;
        if (UNREACHABLE.test(code)) world.report({ blocked, blockedBy: "network" });
      });
      return Reflect.apply(connect, this, parts);
    };
  };

  world.resets.push(() => {
    globalThis.fetch = cannedFetch;
    replies = [];
    world.requests = [];
  });
}
