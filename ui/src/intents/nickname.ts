import type { Account } from '../api/types';

type Named = Pick<Account, 'id' | 'network' | 'handle' | 'server'>;

const wordsOf = ({ handle, server }: Named): string[] =>
  `${handle} ${server}`.match(/[\p{L}\p{N}]+/gu) ?? [];

/** The word that tells an account from the others on its network; none if its logo is enough. */
export function nickname(account: Named, accounts: Named[]): string | undefined {
  const taken = accounts
    .filter(({ id, network }) => network === account.network && id !== account.id)
    .flatMap(wordsOf);
  if (taken.length === 0) return undefined;
  const words = wordsOf(account);
  return words.find((word) => !taken.includes(word)) ?? words[0];
}
