/** Splits a post where a network would put links, and shortens addresses as its own app does. */
import type { Network } from '../../api/types';

export interface Segment {
  kind: 'text' | 'address' | 'tag';
  text: string;
}

/** An address leaves out the punctuation that ends its sentence. */
const ADDRESS = /(https?:\/\/[^\s<>"]*[^\s<>".,;:!?)])/u;

const addressOr = (tag: RegExp) => new RegExp(`${ADDRESS.source}|${tag.source}`, 'gu');

const STYLES: Record<Network, { linked: RegExp; shorten: (address: string) => string }> = {
  mastodon: {
    linked: addressOr(/(?<=^|[\s(])(?:#\d*[\p{L}_][\p{L}\p{M}\d_]*|@\w(?:[\w.@-]*\w)?)/u),
    shorten: (address) => {
      const bare = address.replace(/^https?:\/\/(www\.)?/, '');
      return bare.length > 30 ? `${bare.slice(0, 30)}…` : bare;
    },
  },
  // Bluesky shows the text as written, and links only what Semel marks: addresses and hashtags.
  bluesky: {
    linked: addressOr(/(?<=^|\s)#\d*\p{L}(?:\S*[\p{L}\p{M}\d])?/u),
    shorten: (address) => address,
  },
};

export function segments(text: string, network: Network): Segment[] {
  const { linked, shorten } = STYLES[network];
  const parts: Segment[] = [];
  let end = 0;
  for (const { 0: whole, 1: address, index } of text.matchAll(linked)) {
    parts.push({ kind: 'text', text: text.slice(end, index) });
    parts.push(
      address ? { kind: 'address', text: shorten(address) } : { kind: 'tag', text: whole },
    );
    end = index + whole.length;
  }
  return [...parts, { kind: 'text', text: text.slice(end) }];
}
