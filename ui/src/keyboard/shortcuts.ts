/** Keyboard shortcuts for the screen in view. */
import { useEffect, useEffectEvent } from 'react';
import { createStore } from '../state/store';

const SETTING = 'semel.single-keys-off';

/** Speech input triggers single-key shortcuts by accident, so they can be turned off. */
export const singleKeys = createStore(localStorage.getItem(SETTING) === null);

export function toggleSingleKeys() {
  singleKeys.set(!singleKeys.get());
  if (singleKeys.get()) localStorage.removeItem(SETTING);
  else localStorage.setItem(SETTING, 'true');
}

export const modifier = navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl';

const within = (event: KeyboardEvent, selector: string) =>
  event.target instanceof Element && event.target.closest(selector) !== null;

/** The shortcut that a key press means, such as `j` or `mod+Enter`. */
function shortcutOf(event: KeyboardEvent): string | undefined {
  if (event.defaultPrevented || event.isComposing || event.altKey) return;
  if (document.querySelector('[role=dialog], [role=alertdialog]')) return;
  if (event.ctrlKey || event.metaKey) return `mod+${event.key}`;
  if (within(event, 'textarea, select, input:not([type=checkbox])')) return;
  if (event.key.startsWith('Arrow')) return within(event, '.rows') ? event.key : undefined;
  return singleKeys.get() || event.key.length > 1 ? event.key : undefined;
}

/** Only moving repeats while a key is held: a decision takes one press each. */
const REPEATING = new Set(['j', 'k', 'ArrowDown', 'ArrowUp']);

export function useShortcuts(actions: Record<string, (() => void) | undefined>) {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const shortcut = shortcutOf(event);
    const action = shortcut && actions[shortcut];
    if (!action) return;
    event.preventDefault();
    if (!event.repeat || REPEATING.has(shortcut)) action();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKey(event);
    document.addEventListener('keydown', listener);
    return () => document.removeEventListener('keydown', listener);
  }, []);
}
