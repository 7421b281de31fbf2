/** Splits a post where a network would put links, and shortens addresses as its own app does. */
import type { Network } from '../../api/types';

export interface Segment {
  kind: 'text' | 'address' | 'tag';
  text: string;
}

// An address leaves out the punctuation that ends its sentence; tags and mentions start a word.
const LINKED =
  /(https?:\/\/[^\s<>"]*[^\s<>".,;:!?)])|(?<=^|[\s(])(#\d*[\p{L}_][\p{L}\p{N}_]*|@\w(?:[\w.@-]*\w)?)/gu;

const SHORTEN: Record<Network, (address: string) => string> = {
  mastodon: (address) => {
    const bare = address.replace(/^https?:\/\/(www\.)?/, '');
    return bare.length > 30 ? `${bare.slice(0, 30)}…` : bare;
  },
  // Bluesky shows a record's text as it was written.
  bluesky: (address) => address,
};

export function segments(text: string, network: Network): Segment[] {
  const parts: Segment[] = [];
  let end = 0;
  for (const { 0: whole, 1: address, index } of text.matchAll(LINKED)) {
    parts.push({ kind: 'text', text: text.slice(end, index) });
    parts.push(
      address ? { kind: 'address', text: SHORTEN[network](address) } : { kind: 'tag', text: whole },
    );
    end = index + whole.length;
  }
  return [...parts, { kind: 'text', text: text.slice(end) }];
}
