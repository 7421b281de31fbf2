import type { LucideIcon } from 'lucide-react';

/** Amber is for doubt and red for what needs a person, everywhere. */
export type Tone = 'neutral' | 'accent' | 'green' | 'amber' | 'red';

export interface BadgeProps {
  tone: Tone;
  icon: LucideIcon;
  word: string;
  state?: string;
}

export function Badge({ tone, icon: Icon, word, state }: BadgeProps) {
  return (
    <span className={`badge tone-${tone}`} data-state={state}>
      <Icon />
      {word}
    </span>
  );
}
