/** A redirect is not followed, since it would carry the key to an address that nobody gave it for. */
export const fetchDirectly: typeof fetch = (url, init) =>
  fetch(url, { ...init, redirect: "manual" });
