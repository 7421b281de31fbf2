import { AtSign, CircleAlert, CircleCheck, RotateCw, Rss, Trash2 } from 'lucide-react';
import { refresh } from '../../api/cache';
import { answer, api, byId } from '../../api/client';
import { useAccounts, useMay } from '../../api/desk';
import type { Feed } from '../../api/types';
import { AccountName } from '../../components/AccountName';
import { Badge } from '../../components/Badge';
import { CommandForm, type Entries } from '../../components/CommandForm';
import { Decision, Decisions } from '../../components/Decision';
import { DialogButton } from '../../components/DialogButton';
import { ExternalLink } from '../../components/ExternalLink';
import { Notice } from '../../components/Notice';
import { t } from '../../i18n/messages';
import { moment } from '../../i18n/time';
import { AccountChoice } from './AccountChoice';
import { refreshFeed } from './refreshFeed';

function Settings({ feed, name }: { feed: Feed; name: string }) {
  const choose = async ({ all }: Entries) => {
    const body = { account_ids: all('account') };
    await answer(api.PATCH('/api/v1/feeds/{id}', { ...byId(feed.id), body }));
    await refresh('feeds');
  };
  const remove = async () => {
    await answer(api.DELETE('/api/v1/feeds/{id}', byId(feed.id)));
    await refresh('feeds');
  };
  return (
    <>
      <DialogButton look="quiet" icon={AtSign} label={t('choose-accounts')} title={name}>
        {(close) => (
          <CommandForm submit={t('save')} run={choose} onDone={close}>
            <AccountChoice chosen={feed.account_ids} />
          </CommandForm>
        )}
      </DialogButton>
      <DialogButton
        look="quiet"
        icon={Trash2}
        label={t('remove')}
        title={t('remove-title', { name })}
      >
        {(close) => (
          <CommandForm danger submit={t('remove')} run={remove} onDone={close}>
            <p>{t('remove-explained')}</p>
          </CommandForm>
        )}
      </DialogButton>
    </>
  );
}

export function FeedItem({ feed }: { feed: Feed }) {
  const { error, read_at } = feed;
  const name = feed.title || feed.url;
  const accounts = useAccounts().filter(({ id }) => feed.account_ids.includes(id));
  const mayAdminister = useMay('administer');
  const readNow = (look?: 'quiet') => (
    <Decision
      needs="look"
      look={look}
      icon={RotateCw}
      label={t('read-now')}
      run={() => refreshFeed(feed)}
    />
  );
  return (
    <li className="item" aria-label={name}>
      <Decisions>
        <div className="item-head">
          <span className="item-icon">
            <Rss />
          </span>
          <div className="item-text">
            <div className="item-title">
              <h2 className="clip">{name}</h2>
              {error ? (
                <Badge tone="red" icon={CircleAlert} word={t('health-broken')} />
              ) : (
                <Badge tone="green" icon={CircleCheck} word={t('health-good')} />
              )}
            </div>
            <p className="item-facts soft">
              <ExternalLink href={feed.url}>{feed.url}</ExternalLink>
              <span>{read_at ? t('last-read', { when: moment(read_at) }) : t('never-read')}</span>
            </p>
            <p className="item-facts">
              {accounts.map((account) => (
                <AccountName key={account.id} account={account} />
              ))}
              {accounts.length === 0 && t('feed-without-accounts')}
            </p>
          </div>
          <div className="actions">
            {!error && readNow('quiet')}
            {mayAdminister && <Settings feed={feed} name={name} />}
          </div>
        </div>
        {error && (
          <Notice
            tone="red"
            title={t(`error-${error.code}`)}
            text={t('keeps-trying')}
            technical={error.message}
            actions={readNow()}
          />
        )}
      </Decisions>
    </li>
  );
}
