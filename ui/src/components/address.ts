/** Addresses come from feeds and networks: only the web's own schemes ever become links. */
export function webAddress(text: string | null | undefined): URL | undefined {
  if (!text || !URL.canParse(text)) return undefined;
  const url = new URL(text);
  return url.protocol === 'https:' || url.protocol === 'http:' ? url : undefined;
}

export const hostOf = (text: string | null | undefined) =>
  webAddress(text)?.host.replace(/^www\./, '');

/** Whether two addresses differ at most by their query or fragment. */
export const samePage = (one: string, other: string | null | undefined) =>
  hostOf(one) === hostOf(other) && webAddress(one)?.pathname === webAddress(other)?.pathname;
