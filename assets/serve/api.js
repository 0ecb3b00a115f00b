// Asks the server.

/** What the server refuses, with the parts of a mistake in the model. */
export class Refusal extends Error {
  /** @param {{error: string, file?: string | null, line?: number | null, cause?: string, cure?: string}} reply */
  constructor({ error, file, line, cause, cure }) {
    super(error);
    this.file = file;
    this.line = line;
    this.reason = cause;
    /** The message without its place. */
    this.brief = cause ? `${cause}; ${cure}` : error.replace("\nhelp: ", "; ");
  }
}

/**
 * @param {string} path
 * @param {RequestInit} options
 * @returns {Promise<Response>}
 */
async function call(path, options = {}) {
  const response = await fetch(`/api/${path}`, options).catch((error) => {
    throw error instanceof TypeError ? new Refusal({ error: "xsolve serve is no longer running." }) : error;
  });
  if (!response.ok) throw new Refusal(await response.json());
  return response;
}

/** @returns {Promise<Offered[]>} The model that the server was started with comes first. */
export async function models() {
  return (await call("models")).json();
}

/**
 * @template {keyof Replies} Route
 * @param {Route} route
 * @param {object} request
 * @param {AbortSignal} [signal] It ends the server's work too.
 * @param {number} [ticket] For `progress`.
 * @returns {Promise<Replies[Route]>}
 */
export async function ask(route, request, signal, ticket) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(request), signal };
  const response = await call(ticket === undefined ? route : `${route}?ticket=${ticket}`, options);
  const reply = await (route === "pdf" ? response.blob() : response.json());
  signal?.throwIfAborted();
  return reply;
}

/**
 * @param {number} ticket
 * @returns {Promise<Progress | null>}
 */
export async function progress(ticket) {
  return (await call(`progress?ticket=${ticket}`)).json();
}

/**
 * Runs `work`. Work that was abandoned has nothing to say.
 * @param {(message: string, refusal?: Refusal) => unknown} show Hears what went wrong.
 * @param {() => Promise<unknown>} work
 * @returns {Promise<void>}
 */
export async function guarded(show, work) {
  try {
    await work();
  } catch (error) {
    if (error instanceof Refusal) show(error.message, error);
    else if (!(error instanceof DOMException && error.name === "AbortError")) show(String(error));
  }
}

/** A line of work, in which each new piece abandons the one before. */
export class Line {
  constructor() {
    this.controller = new AbortController();
  }

  /** @returns {AbortSignal} That of the next piece. */
  restart() {
    this.controller.abort();
    this.controller = new AbortController();
    return this.controller.signal;
  }
}
