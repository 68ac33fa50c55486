// The user's own puzzles, kept in the browser. Each has a key of its own, so that tabs do not undo each other.

const PREFIX = "invarium.draft.";
const LATEST = "invarium.latest";

/** Drafts that the browser would not store. @type {Map<string, string>} */
const unsaved = new Map();

/**
 * Storage may be forbidden or full.
 * @template Result
 * @param {() => Result} use
 */
function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @param {string} key */
export const draft = (key) =>
  key.startsWith(PREFIX)
    ? (unsaved.get(key) ?? attempt(() => localStorage.getItem(key)) ?? undefined)
    : undefined;

/** The newest first. */
export function drafts() {
  const keys = new Set([...(attempt(() => Object.keys(localStorage)) ?? []), ...unsaved.keys()]);
  const own = [...keys].filter((key) => key.startsWith(PREFIX));
  return own
    .sort()
    .reverse()
    .map((key) => ({ key, source: draft(key) ?? "" }));
}

/**
 * @param {string} source
 * @param {string} key By default, a new one.
 */
export function store(source, key = `${PREFIX}${Date.now()}.${Math.random().toString(36).slice(2)}`) {
  unsaved.set(key, source);
  attempt(() => {
    localStorage.setItem(key, source);
    unsaved.delete(key);
  });
  return key;
}

/** @param {string} key */
export function forget(key) {
  unsaved.delete(key);
  attempt(() => localStorage.removeItem(key));
}

export const isAnyUnsaved = () => unsaved.size > 0;

/** What this tab showed last, or else what any did. */
export const latest = () => attempt(() => sessionStorage.getItem(LATEST) ?? localStorage.getItem(LATEST));

/** @param {string} key */
export function noteLatest(key) {
  attempt(() => [sessionStorage, localStorage].forEach((storage) => storage.setItem(LATEST, key)));
}
