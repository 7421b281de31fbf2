/** The API's committed description. */
import { readFileSync } from 'node:fs';

export const SPEC = new URL('../../../docs/openapi.json', import.meta.url);

const { components } = JSON.parse(readFileSync(SPEC, 'utf8')) as {
  components: { schemas: Record<string, { enum?: string[] }> };
};

/** The values of each enum, by the enum's name. */
export const ENUMS = new Map(
  Object.entries(components.schemas).flatMap(([name, schema]) =>
    schema.enum ? [[name, schema.enum] as const] : [],
  ),
);
