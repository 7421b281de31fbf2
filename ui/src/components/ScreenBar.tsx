import { useEffect, type ReactNode } from 'react';

/** A screen's title, which also names the window, and its controls. */
export function ScreenBar({ title, children }: { title: string; children?: ReactNode }) {
  useEffect(() => {
    document.title = `${title} · Semel`;
  }, [title]);
  return (
    <div className="bar">
      <h1>{title}</h1>
      {children}
    </div>
  );
}
