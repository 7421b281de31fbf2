import { diffArrays } from 'diff';

/** Past this many changed words, marks no longer help, and finding them would stall the screen. */
const MOST_CHANGES = 400;

/** Each word or sign with the spaces after it, which networks rewrite and which never count. */
const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{M}\p{N}]+\s*|\S\s*|\s+/gu) ?? [];

/** `text` in pieces, each marked if `other` lacks it. */
export function difference(text: string, other: string) {
  const changes = diffArrays(wordsOf(other), wordsOf(text), {
    comparator: (left, right) => left.trim() === right.trim(),
    maxEditLength: MOST_CHANGES,
  });
  return (changes ?? [{ value: [text], added: true, removed: false }])
    .filter(({ removed }) => !removed)
    .map(({ value, added }) => ({ text: value.join(''), differs: added }));
}
