/** Typed text on this device's disk, from the key press until the server has it. */
import { cache } from '../../api/cache';
import { sessionQuery } from '../../api/desk';

export interface Typed {
  text: string;
  /** The revision that it was typed over, and that revision's text. */
  revision: number;
  over: string;
}

/** The desktop's two desks share one storage, and number their intents alike. */
function keyOf(intentId: string) {
  const desk = cache.getQueryData(sessionQuery.queryKey)?.rehearsal_url ? 'rehearsal' : 'own';
  return `semel.draft.${desk}.${intentId}`;
}

export function writeCopy(intentId: string, { text, revision, over }: Typed) {
  localStorage.setItem(keyOf(intentId), JSON.stringify({ text, revision, over }));
}

export function readCopy(intentId: string): Typed | undefined {
  const stored = localStorage.getItem(keyOf(intentId));
  return stored === null ? undefined : (JSON.parse(stored) as Typed);
}

/** Tabs share the disk, so a copy of some other text is left for the tab that typed it. */
export function dropCopy(intentId: string, text: string) {
  if (readCopy(intentId)?.text === text) localStorage.removeItem(keyOf(intentId));
}
