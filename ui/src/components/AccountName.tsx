import { memo } from 'react';
import { useAccount } from '../api/desk';
import type { Account, Network } from '../api/types';
import { t } from '../i18n/messages';

export const networkName = (network: Network) => t(`network-${network}`);

/** A Page with no handle of its own goes by its name, which takes no sign. */
export const handleOf = ({ handle }: Pick<Account, 'handle'>) =>
  handle.includes(' ') ? handle : `@${handle.replace(/^@/, '')}`;

export const accountLabel = (account: Account) =>
  `${networkName(account.network)} ${handleOf(account)}`;

export function NetworkLogo({ network }: { network: Network }) {
  return <span className="network-logo" data-network={network} />;
}

export const AccountName = memo(function AccountName({ account }: { account: Account }) {
  return (
    <span className="account-name">
      <NetworkLogo network={account.network} />
      <span className="strong">{networkName(account.network)}</span>{' '}
      <span className="soft clip">{handleOf(account)}</span>
    </span>
  );
});

export function AccountById({ id }: { id: string }) {
  const account = useAccount(id);
  return account && <AccountName account={account} />;
}
