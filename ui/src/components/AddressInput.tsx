import { useEffect, useRef, type ComponentProps } from 'react';
import { useShortcuts } from '../keyboard/shortcuts';

interface Props extends ComponentProps<'input'> {
  value: string | undefined;
  /** A key that brings the focus here. */
  shortcut?: string;
}

/** An input whose value lives in the page's address. Escape leaves it, and keeps its text. */
export function AddressInput({ value = '', shortcut, ...props }: Props) {
  const box = useRef<HTMLInputElement>(null);
  const enter = () => {
    box.current?.focus();
    box.current?.select();
  };
  useShortcuts(shortcut ? { [shortcut]: enter } : {});
  // The address trails the keys, so it only drives the box while nobody is typing there.
  useEffect(() => {
    if (box.current && box.current !== document.activeElement) box.current.value = value;
  }, [value]);
  return (
    <input
      ref={box}
      className="input"
      onKeyDown={(event) => {
        if (event.key !== 'Escape') return;
        event.preventDefault();
        event.currentTarget.blur();
      }}
      {...props}
    />
  );
}
