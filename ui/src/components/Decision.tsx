/** Buttons that each run a command, one at a time, and that only those who may run it see. */
import { useMutation } from '@tanstack/react-query';
import { createContext, use, type ComponentProps, type ReactNode } from 'react';
import { useMay } from '../api/desk';
import type { Permission } from '../api/types';
import { Button } from './Button';
import { FailureNotice } from './Notice';

interface Choice {
  label: string;
  run: () => Promise<unknown>;
}

const Deciding = createContext<{ pending?: Choice; decide?: (choice: Choice) => void }>({});

/** Wraps a group of decisions, and shows beneath them why the last one failed. */
export function Decisions({ children }: { children: ReactNode }) {
  const { mutate, isPending, variables, error } = useMutation({
    mutationFn: ({ run }: Choice) => run(),
  });
  return (
    <Deciding value={{ pending: isPending ? variables : undefined, decide: mutate }}>
      {children}
      <FailureNotice error={error} />
    </Deciding>
  );
}

interface Props extends Choice, Pick<ComponentProps<typeof Button>, 'icon' | 'look' | 'shortcut'> {
  needs?: Permission;
}

export function Decision({ label, run, needs = 'edit', ...button }: Props) {
  const { pending, decide } = use(Deciding);
  if (!useMay(needs)) return null;
  const mine = pending?.label === label;
  return (
    <Button
      {...button}
      isPending={mine}
      isDisabled={pending && !mine}
      onPress={() => decide?.({ label, run })}
    >
      {label}
    </Button>
  );
}
