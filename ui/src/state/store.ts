/** A value that outlives any screen, and that components can watch. */
import { useSyncExternalStore } from 'react';

export interface Store<T> {
  get: () => T;
  set: (value: T) => void;
  subscribe: (listener: () => void) => () => void;
}

export function createStore<T>(value: T): Store<T> {
  const listeners = new Set<() => void>();
  return {
    get: () => value,
    set: (next) => {
      value = next;
      for (const listener of listeners) listener();
    },
    subscribe: (listener) => {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

export const useStore = <T>(store: Store<T>) => useSyncExternalStore(store.subscribe, store.get);

/** A store of values by id. Putting `undefined` removes one. */
export function createTable<T>() {
  const store = createStore<ReadonlyMap<string, T>>(new Map());
  return {
    ...store,
    at: (id: string) => store.get().get(id),
    put: (id: string, value: T | undefined) => {
      const next = new Map(store.get());
      if (value === undefined) next.delete(id);
      else next.set(id, value);
      store.set(next);
    },
  };
}
