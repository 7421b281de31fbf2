import { readFileSync } from 'node:fs';
import openapiTS, { astToString, COMMENT_HEADER } from 'openapi-typescript';
import { expect, test } from 'vitest';
import { SPEC } from './openapi';

test('the committed types are those that `npm run generate` makes', async () => {
  const committed = readFileSync(new URL('../../src/api/schema.d.ts', import.meta.url), 'utf8');
  expect(committed).toBe(COMMENT_HEADER + astToString(await openapiTS(SPEC)));
}, 30_000);
