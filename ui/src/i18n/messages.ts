/** The catalogue of the system's language. */
import { FluentBundle, FluentResource, type FluentVariable } from '@fluent/bundle';
import en from './en.ftl?raw';
import fr from './fr.ftl?raw';

/** The first of the system's languages that has a catalogue, with its region for dates. */
export const locale = navigator.languages.find((tag) => /^(en|fr)(-\w+)?$/.test(tag)) ?? 'en';

// Isolation marks would travel with any text that is copied.
const bundle = new FluentBundle(locale, { useIsolating: false });
bundle.addResource(new FluentResource(locale.startsWith('fr') ? fr : en));

export function t(key: string, variables?: Record<string, FluentVariable>): string {
  const pattern = bundle.getMessage(key)?.value;
  // A newer server may name an event that this catalogue lacks; its name beats a blank screen.
  return pattern ? bundle.formatPattern(pattern, variables, []) : key;
}
