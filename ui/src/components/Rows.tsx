import { useVirtualizer } from '@tanstack/react-virtual';
import { memo, useEffect, useEffectEvent, useLayoutEffect, useRef, type ReactNode } from 'react';
import { useShortcuts } from '../keyboard/shortcuts';

interface Props<T> {
  label: string;
  items: T[];
  /** A first guess at a row's height; rows are then measured. */
  rowHeight: number;
  selectedId: string | undefined;
  onSelect: (id: string) => void;
  /** Absent when the list is whole. */
  paging?: {
    hasNextPage: boolean;
    isFetching: boolean;
    isError: boolean;
    fetchNextPage: () => unknown;
  };
  /** A control that belongs to a row without opening it. */
  beside?: (item: T) => ReactNode;
  children: (item: T) => ReactNode;
}

const LOOK_AHEAD = 10;

function Part<T>({ item, draw }: { item: T; draw: ((item: T) => ReactNode) | undefined }) {
  return draw?.(item);
}

/** Scrolling draws only the rows that it brings in. */
const KeptPart = memo(Part) as typeof Part;

/** A long list: only the rows in view exist, pages load as it scrolls, and j and k move in it. */
export function Rows<T extends { id: string }>(props: Props<T>) {
  const { label, items, rowHeight, selectedId, onSelect, paging, beside, children } = props;
  const scroller = useRef<HTMLDivElement>(null);
  // eslint-disable-next-line react-hooks/incompatible-library -- this build has no React Compiler
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    getItemKey: (index) => items[index]?.id ?? index,
    estimateSize: () => rowHeight,
    overscan: LOOK_AHEAD,
  });
  const rows = virtualizer.getVirtualItems();
  const selected = items.findIndex((item) => item.id === selectedId);

  const { hasNextPage, isFetching, isError, fetchNextPage } = paging ?? {};
  const atEnd = rows.at(-1)?.index === items.length - 1;
  useEffect(() => {
    if (atEnd && hasNextPage && !isFetching && !isError) void fetchNextPage?.();
  }, [atEnd, hasNextPage, isFetching, isError, fetchNextPage]);

  // Rows that arrive above a scrolled list must not push down what the editor is reading.
  const firstId = useRef(items[0]?.id);
  useLayoutEffect(() => {
    const arrived = items.findIndex((item) => item.id === firstId.current);
    firstId.current = items[0]?.id;
    if (arrived > 0 && scroller.current?.scrollTop)
      scroller.current.scrollTop += arrived * rowHeight;
  }, [items, rowHeight]);

  const reveal = useEffectEvent(() => {
    if (selected < 0) return;
    virtualizer.scrollToIndex(selected);
    if (!scroller.current?.contains(document.activeElement)) return;
    scroller.current.querySelector<HTMLElement>('[aria-current]')?.focus({ preventScroll: true });
  });
  useEffect(() => reveal(), [selectedId]);

  const move = (step: number) => () => {
    const next = items[selected < 0 ? 0 : selected + step];
    if (next) onSelect(next.id);
  };
  useShortcuts({ j: move(1), k: move(-1), ArrowDown: move(1), ArrowUp: move(-1) });

  // The list is one stop for the Tab key.
  const tabStop = rows.some((row) => row.index === selected) ? selected : rows[0]?.index;
  return (
    <div className="rows" ref={scroller}>
      <ul aria-label={label} style={{ height: virtualizer.getTotalSize() }}>
        {rows.map(({ key, index, start }) => {
          const item = items[index];
          return (
            item && (
              <li
                key={key}
                data-index={index}
                ref={virtualizer.measureElement}
                style={{ top: start }}
              >
                <button
                  type="button"
                  className="row"
                  aria-current={index === selected || undefined}
                  tabIndex={index === tabStop ? 0 : -1}
                  onClick={() => onSelect(item.id)}
                >
                  <KeptPart item={item} draw={children} />
                </button>
                <KeptPart item={item} draw={beside} />
              </li>
            )
          );
        })}
      </ul>
    </div>
  );
}
