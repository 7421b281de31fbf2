/** Connecting an account. Connecting the same one again replaces its credentials. */
import { KeyRound, Plus } from 'lucide-react';
import { useState } from 'react';
import { RadioButton, RadioField, RadioGroup } from 'react-aria-components';
import { refresh } from '../../api/cache';
import { answer, api } from '../../api/client';
import { useMay } from '../../api/desk';
import type { Account, Network, NewAccount } from '../../api/types';
import { accountLabel, NetworkLogo, networkName } from '../../components/AccountName';
import { CommandForm, type Entries } from '../../components/CommandForm';
import { DialogButton } from '../../components/DialogButton';
import { Field } from '../../components/Field';
import { t } from '../../i18n/messages';
import { scan } from '../../posts/scans';

const CREDENTIALS: Record<Network, (entries: Entries) => NewAccount['credentials']> = {
  mastodon: ({ one }) => ({ access_token: one('access_token') }),
  bluesky: ({ one }) => ({
    identifier: one('identifier').replace(/^@/, ''),
    password: one('password'),
  }),
};

const NETWORKS = Object.keys(CREDENTIALS) as Network[];

function Fields({ network, account }: { network: Network; account?: Account }) {
  const server = {
    name: 'server',
    label: t('server'),
    defaultValue: account?.server,
    isReadOnly: Boolean(account),
  };
  switch (network) {
    case 'mastodon':
      return (
        <>
          <Field {...server} type="url" placeholder="https://mastodon.social" />
          <Field
            name="access_token"
            type="password"
            label={t('access-token')}
            hint={t('access-token-hint')}
          />
        </>
      );
    case 'bluesky':
      return (
        <>
          <Field
            name="identifier"
            label={t('handle')}
            placeholder="newsroom.bsky.social"
            defaultValue={account?.handle}
          />
          <Field
            name="password"
            type="password"
            label={t('app-password')}
            hint={t('app-password-hint')}
          />
          <Field {...server} type="url" isRequired={false} hint={t('own-server-hint')} />
        </>
      );
  }
}

export function AccountForm({ account, onDone }: { account?: Account; onDone?: () => void }) {
  const [network, setNetwork] = useState(account?.network ?? 'mastodon');
  const run = async (entries: Entries) => {
    const server = entries.one('server') || undefined;
    const credentials = CREDENTIALS[network](entries);
    const connected = await answer(
      api.POST('/api/v1/accounts', { body: { network, server, credentials } }),
    );
    // The duplicates that the account already has show up before anything is posted.
    if (!connected.scanned_at) void scan(connected);
    await refresh('accounts');
  };
  return (
    <>
      {!account && (
        <RadioGroup
          className="segmented"
          aria-label={t('choose-network')}
          orientation="horizontal"
          value={network}
          onChange={(value) => setNetwork(value as Network)}
        >
          {NETWORKS.map((choice) => (
            <RadioField key={choice} value={choice}>
              <RadioButton>
                <NetworkLogo network={choice} />
                {networkName(choice)}
              </RadioButton>
            </RadioField>
          ))}
        </RadioGroup>
      )}
      <CommandForm key={network} submit={t('connect')} run={run} onDone={onDone}>
        <Fields network={network} account={account} />
      </CommandForm>
    </>
  );
}

export function ConnectAccount() {
  if (!useMay('administer')) return null;
  return (
    <DialogButton look="primary" icon={Plus} label={t('connect-account')}>
      {(close) => <AccountForm onDone={close} />}
    </DialogButton>
  );
}

export function Reconnect({ account, look }: { account: Account; look?: 'quiet' }) {
  if (!useMay('administer')) return null;
  const title = t('reconnect-title', { account: accountLabel(account) });
  return (
    <DialogButton look={look} icon={KeyRound} label={t('reconnect')} title={title}>
      {(close) => <AccountForm account={account} onDone={close} />}
    </DialogButton>
  );
}
