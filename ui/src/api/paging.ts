/** Cursor paging, a page at a time or to the end. */

export interface Page<T> {
  items: T[];
  next_cursor?: string | null;
}

export const byCursor = {
  initialPageParam: undefined as string | undefined,
  getNextPageParam: (page: Page<unknown>) => page.next_cursor ?? undefined,
};

export const itemsOf = <T>({ pages }: { pages: Page<T>[] }) => pages.flatMap((page) => page.items);

/** Reads a short list whole. */
export async function everyPage<T>(
  read: (query: { limit: number; cursor?: string }) => Promise<Page<T>>,
): Promise<T[]> {
  const items: T[] = [];
  let cursor: string | undefined;
  do {
    const page = await read({ limit: 500, cursor });
    items.push(...page.items);
    cursor = page.next_cursor ?? undefined;
  } while (cursor);
  return items;
}
