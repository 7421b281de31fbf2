import type { UseQueryResult } from '@tanstack/react-query';
import type { ComponentProps, ReactNode } from 'react';
import { Awaiting, Empty } from './Placeholder';
import { ScreenBar } from './ScreenBar';
import './items.css';

interface Props<T> {
  title: string;
  add: ReactNode;
  query: UseQueryResult<T[]>;
  empty: ComponentProps<typeof Empty>;
  children: (item: T) => ReactNode;
}

/** A screen that is one short list, and a button to add to it. */
export function ItemsScreen<T>({ title, add, query, empty, children }: Props<T>) {
  const content = () => {
    if (!query.data) return <Awaiting query={query} />;
    if (query.data.length === 0) return <Empty {...empty} />;
    return <ul className="items">{query.data.map(children)}</ul>;
  };
  return (
    <div className="pane">
      <ScreenBar title={title}>{add}</ScreenBar>
      {content()}
    </div>
  );
}
