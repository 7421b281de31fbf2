import { useEffect, useState } from 'react';

/** `value`, once it has stayed the same for `delay` milliseconds; `first` until then. */
export function useDebounced<T>(value: T, delay: number, first = value): T {
  const [settled, setSettled] = useState(first);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), delay);
    return () => clearTimeout(timer);
  }, [value, delay]);
  return settled;
}
