import { LoaderCircle, type LucideIcon } from 'lucide-react';
import { Button as AriaButton, type ButtonProps } from 'react-aria-components';

interface Props extends Omit<ButtonProps, 'children' | 'className'> {
  children?: string;
  icon?: LucideIcon;
  look?: 'primary' | 'plain' | 'quiet' | 'danger';
  /** The keys that do the same, shown inside the button. */
  keys?: string;
}

export function Button({ children, icon: Icon, look = 'plain', keys, ...props }: Props) {
  return (
    <AriaButton {...props} className={`button button-${look} ${children ? '' : 'button-icon'}`}>
      {props.isPending ? <LoaderCircle className="spin" /> : Icon && <Icon />}
      {children}
      {keys && <kbd aria-hidden>{keys}</kbd>}
    </AriaButton>
  );
}
