// A local stand-in for the four requests that the connector makes of Stripe. Its events are signed
// by Stripe's own package, which is pointed at this server and nowhere else.
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import Stripe from "stripe";

export const secretKey = "sk_test_stand_in";
export const webhookSecret = "whsec_stand_in";

/**
 * @typedef {Record<string, string>} Fields
 * @typedef {import("node:http").IncomingHttpHeaders} Headers
 * @typedef {{ method: string, path: string, raw: string, fields: Fields,
 *   headers: Headers }} Request
 * @typedef {[status: number, body: object, headers?: Fields]} Answer
 * @typedef {{ id: string, status: string, payment_status: string, payment_intent: string | null,
 *   url: string, client_reference_id: string, amount_total: number, currency: string }} Session
 * @typedef {{ id: string, status: string, payment_intent: string, amount: number,
 *   metadata: Fields }} Refund
 */

/**
 * @param {number} status
 * @param {string} message
 * @param {boolean} [retry] What Stripe-Should-Retry says, if anything.
 * @returns {Answer}
 */
export function refusal(status, message, retry) {
  /** @type {Fields} */
  const headers = retry === undefined ? {} : { "Stripe-Should-Retry": String(retry) };
  return [status, { error: { message } }, headers];
}

export class StandIn {
  /** @type {Request[]} */
  requests = [];
  /** @type {Session[]} */
  sessions = [];
  /** @type {Refund[]} */
  refunds = [];
  /** @type {Record<string, string>} The status of each payment intent. */
  intents = {};
  /** What a new refund's status is. */
  refundStatus = "succeeded";
  /**
   * Stands between a request and its handling, to delay it or to answer otherwise.
   * @type {(request: Request, handle: () => Answer) => Answer | Promise<Answer>}
   */
  interfere = (_, handle) => handle();

  /** @type {Map<unknown, Answer>} */
  #answered = new Map();
  #events = 0;
  #server = createServer(async (message, response) => {
    const { pathname: path, search } = new URL(message.url ?? "", this.url);
    if (!path.startsWith("/v1/")) return void response.end("The stand-in's payment page");
    const raw = search || (await text(message));
    const fields = Object.fromEntries(new URLSearchParams(raw));
    const request = { method: message.method ?? "", path, raw, fields, headers: message.headers };
    this.requests.push(request);
    const [status, body, headers] = await this.interfere(request, () => this.#handleOnce(request));
    response.writeHead(status, { "content-type": "application/json", ...headers });
    response.end(JSON.stringify(body));
  });

  url = "";

  async start() {
    if (this.url) return this;
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    const { port } = /** @type {import("node:net").AddressInfo} */ (this.#server.address());
    this.url = `http://127.0.0.1:${port}`;
    return this;
  }

  stop() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  behave() {
    this.interfere = (_, handle) => handle();
    this.refundStatus = "succeeded";
  }

  /** Stripe's own client. */
  get client() {
    const { hostname: host, port } = new URL(this.url);
    return new Stripe(secretKey, { host, port, protocol: "http", telemetry: false });
  }

  /**
   * What the buyer does on the hosted page. A bank payment is `processing` at first.
   * @param {Session} session
   * @param {"succeeded" | "processing" | "requires_payment_method"} outcome
   */
  pay(session, outcome = "succeeded") {
    session.status = "complete";
    session.payment_status = outcome === "succeeded" ? "paid" : "unpaid";
    session.payment_intent = session.id.replace("cs_", "pi_");
    this.intents[session.payment_intent] = outcome;
    return session;
  }

  /**
   * An event about the object as it is now, to deliver whenever the test likes.
   * @param {Stripe.Event.Type} type
   * @param {object} object
   */
  event(type, object) {
    return JSON.stringify({ id: `evt_${++this.#events}`, object: "event", type, data: { object } });
  }

  /**
   * @param {string} payload
   * @param {{ secret?: string, timestamp?: number }} otherwise
   */
  sign(payload, otherwise = {}) {
    const options = { payload, secret: webhookSecret, ...otherwise };
    return this.client.webhooks.generateTestHeaderString(options);
  }

  /** @param {Request} request */
  #handleOnce(request) {
    if (request.headers.authorization !== `Bearer ${secretKey}`) return refusal(401, "Bad key");
    const key = request.headers["idempotency-key"];
    const answer = this.#answered.get(key) ?? structuredClone(this.#handle(request));
    if (key) this.#answered.set(key, answer);
    return answer;
  }

  /**
   * @param {Request} request
   * @returns {Answer}
   */
  #handle({ method, path, fields }) {
    const session = this.sessions.find(({ id }) => path.split("/").includes(id));
    switch (`${method} ${session ? path.replace(session.id, ":id") : path}`) {
      case "POST /v1/checkout/sessions":
        return [200, this.#createSession(fields)];
      case "GET /v1/checkout/sessions/:id": {
        const id = session?.payment_intent;
        const expanded = id && fields["expand[0]"] === "payment_intent";
        const payment_intent = expanded ? { id, status: this.intents[id] } : id;
        return [200, { ...session, payment_intent }];
      }
      case "POST /v1/checkout/sessions/:id/expire":
        if (session?.status !== "open") return refusal(400, "Only an open session can expire");
        return [200, Object.assign(session, { status: "expired" })];
      case "POST /v1/refunds":
        if (this.intents[fields.payment_intent] !== "succeeded") return refusal(400, "Not paid");
        return [200, this.#createRefund(fields)];
      default:
        return refusal(404, "Unrecognized request URL");
    }
  }

  /** @param {Fields} fields */
  #createSession(fields) {
    const id = `cs_test_${this.sessions.length + 1}`;
    const price = Number(fields["line_items[0][price_data][unit_amount]"]);
    const session = {
      id,
      status: "open",
      payment_status: "unpaid",
      payment_intent: null,
      url: `${this.url}/c/pay/${id}`,
      client_reference_id: fields.client_reference_id,
      amount_total: price * Number(fields["line_items[0][quantity]"]),
      currency: fields["line_items[0][price_data][currency]"],
    };
    this.sessions.push(session);
    return session;
  }

  /** @param {Fields} fields */
  #createRefund(fields) {
    const refund = {
      id: `re_${this.refunds.length + 1}`,
      status: this.refundStatus,
      payment_intent: fields.payment_intent,
      amount: Number(fields.amount),
      metadata: { decant_refund: fields["metadata[decant_refund]"] },
    };
    this.refunds.push(refund);
    return refund;
  }
}
