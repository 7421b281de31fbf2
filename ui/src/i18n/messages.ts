/** The catalogue of the system's language. */
import { FluentBundle, FluentResource, type FluentVariable } from '@fluent/bundle';
import { en, fr } from './catalogues';

/** The first of the system's languages that has a catalogue, with its region for dates. */
export const locale = navigator.languages.find((tag) => /^(en|fr)(-\w+)?$/.test(tag)) ?? 'en';

// Isolation marks would travel with any text that is copied.
const bundle = new FluentBundle(locale, { useIsolating: false });
const catalogue = new FluentResource(locale.startsWith('fr') ? fr : en);
bundle.addResource(catalogue);

export function t(key: string, variables?: Record<string, FluentVariable>): string {
  const pattern = bundle.getMessage(key)?.value;
  // A newer server may name an event that this catalogue lacks; its name beats a blank screen.
  return pattern ? bundle.formatPattern(pattern, variables, []) : key;
}

/** The values of one of the API's enums: a test keeps the keys under its prefix in step with it. */
export const namesUnder = (prefix: string) =>
  catalogue.body.filter(({ id }) => id.startsWith(prefix)).map(({ id }) => id.slice(prefix.length));

const list = new Intl.ListFormat(locale);

export const listOf = (items: string[]) => list.format(items);
