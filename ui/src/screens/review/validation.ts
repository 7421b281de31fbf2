/** Validation, from the click to the server's answer. It goes on if the editor moves away. */
import type { Intent } from '../../api/types';
import { latest } from '../../intents/answers';
import { validate } from '../../intents/commands';
import { createTable } from '../../state/store';
import { edits, flush } from './edits';

export interface Validation {
  intent: Intent;
  /** The account's limit for the text. */
  limit: number;
  acknowledgedPostId: string | undefined;
}

/** The intents whose validation is on its way. */
export const validating = createTable<true>();

/** The validations that did not go through, by intent, until the editor has dealt with them. */
export const setbacks = createTable<{ intent: Intent; error?: unknown }>();

/** Saves what is typed, and gives the revision that holds exactly the text now on screen. */
async function revisionOnScreen({ intent, limit }: Validation): Promise<Intent | undefined> {
  const onScreen = edits.at(intent.id)?.text ?? intent.text;
  try {
    await flush(intent.id);
  } catch {
    return undefined;
  }
  const saved = latest(intent);
  return saved.text === onScreen && saved.length <= limit ? saved : undefined;
}

export async function validateAll(validations: Validation[]) {
  if (validations.some(({ intent }) => validating.at(intent.id))) return;
  for (const { intent } of validations) {
    validating.put(intent.id, true);
    setbacks.put(intent.id, undefined);
  }
  const revisions = await Promise.all(validations.map(revisionOnScreen));
  // The editor chose these accounts together: if one text is not ready, none goes.
  const ready = revisions.every(Boolean);
  await Promise.all(
    validations.map(async ({ intent, acknowledgedPostId }, index) => {
      const revision = revisions[index];
      try {
        if (!revision) setbacks.put(intent.id, { intent });
        else if (ready) await validate(revision, acknowledgedPostId);
      } catch (error) {
        setbacks.put(intent.id, { intent, error });
      } finally {
        validating.put(intent.id, undefined);
      }
    }),
  );
}
