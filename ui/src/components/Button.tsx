import { LoaderCircle, type LucideIcon } from 'lucide-react';
import { useRef } from 'react';
import { Button as AriaButton, type ButtonProps } from 'react-aria-components';
import { useShortcuts } from '../keyboard/shortcuts';

interface Props extends Omit<ButtonProps, 'children' | 'className'> {
  children?: string;
  icon?: LucideIcon;
  look?: 'primary' | 'plain' | 'quiet' | 'danger';
  /** The keys that do the same, shown inside the button. */
  keys?: string;
  /** A letter that presses the button, and is shown inside it. */
  shortcut?: string;
}

function Shortcut({ letter }: { letter: string }) {
  const key = useRef<HTMLElement>(null);
  const press = () => {
    const button = key.current?.closest('button');
    button?.focus();
    button?.click();
  };
  useShortcuts({ [letter]: press });
  return (
    <kbd ref={key} aria-hidden>
      {letter.toUpperCase()}
    </kbd>
  );
}

export function Button({ children, icon: Icon, look = 'plain', keys, shortcut, ...props }: Props) {
  return (
    <AriaButton {...props} className={`button button-${look} ${children ? '' : 'button-icon'}`}>
      {props.isPending ? <LoaderCircle className="spin" /> : Icon && <Icon />}
      {children}
      {keys && <kbd aria-hidden>{keys}</kbd>}
      {shortcut && <Shortcut letter={shortcut} />}
    </AriaButton>
  );
}
