// Requests to the server, and telling the user when one fails.

import { recall, remember } from "./storage.js";
import { learn, word } from "./words.js";

/** The release, its games, the language, and whether this is a guest. */
export const about = {};

let visit = new AbortController();

/** Ends the requests of the page that is being left, and so their searches. */
export function leave() {
  visit.abort();
  visit = new AbortController();
  return visit.signal;
}

// Without storage, the tab's history has the choice.
const lang = recall("language") ?? history.state?.lang;

/** A seat at a shared table. It stays in the address, which is then that seat's link. */
export const key = new URLSearchParams(location.search).get("key");

/** For the next time that the page loads. */
export function chooseLanguage(code) {
  remember("language", code);
  history.replaceState({ lang: code }, "");
}

export function url(path, query = {}) {
  return `/api/${path}?${new URLSearchParams({ ...query, ...(lang && { lang }), ...(key && { key }) })}`;
}

export async function request(method, address, body, signal = visit.signal) {
  const headers = { "content-type": "application/json" };
  const options = { method, headers, body: JSON.stringify(body), signal };
  const response = await fetch(address, options).catch((error) => {
    throw signal.aborted || !about.lang ? error : new Error(word("web.offline"));
  });
  if (response.ok) return response;
  // uvicorn itself answers in plain text when it has too many connections.
  const { error } = await response.json().catch(() => ({ error: { message: response.statusText } }));
  throw Object.assign(new Error(error.message), { code: error.code });
}

export async function get(path, query) {
  return (await request("GET", url(path, query))).json();
}

export async function post(path, body, signal) {
  return (await request("POST", url(path), body, signal)).json();
}

export async function greet() {
  Object.assign(about, await get("about"));
  learn(about.words);
}

export function tell(message) {
  document.getElementById("problem").textContent = message;
}

export function report(error) {
  if (error.name !== "AbortError") tell(error.message);
}

/** An event handler that shows its failure, and ignores a second tap while it works. */
export function action(work) {
  let working = false;
  return async (...given) => {
    if (given[0] instanceof SubmitEvent) given[0].preventDefault();
    if (working) return;
    working = true;
    tell("");
    try {
      await work(...given);
    } catch (error) {
      report(error);
    } finally {
      working = false;
    }
  };
}
