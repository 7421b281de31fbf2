import { diffWordsWithSpace } from 'diff';

/** Past this many changed words, marks no longer help, and finding them would stall the screen. */
const MOST_CHANGES = 400;

/** `text` in pieces, each marked if `other` lacks it. */
export function difference(text: string, other: string) {
  const changes = diffWordsWithSpace(other, text, { maxEditLength: MOST_CHANGES });
  return (changes ?? [{ value: text, added: true, removed: false }])
    .filter(({ removed }) => !removed)
    .map(({ value, added }) => ({ text: value, differs: added && value.trim() !== '' }));
}
