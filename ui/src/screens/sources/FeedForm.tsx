import { refresh } from '../../api/cache';
import { answer, api } from '../../api/client';
import { CommandForm, type Entries } from '../../components/CommandForm';
import { Field, Select } from '../../components/Field';
import { t } from '../../i18n/messages';
import { AccountChoice } from './AccountChoice';

const BACKFILLS = [0, 3, 10];

async function addFeed({ one, all }: Entries) {
  const body = { url: one('url'), account_ids: all('account'), backfill: Number(one('backfill')) };
  await answer(api.POST('/api/v1/feeds', { body }));
  await refresh('feeds', 'articles');
}

export function FeedForm({ onDone }: { onDone?: () => void }) {
  return (
    <CommandForm submit={t('add-feed-submit')} run={addFeed} onDone={onDone}>
      <Field
        name="url"
        type="url"
        label={t('feed-address')}
        hint={t('feed-address-hint')}
        placeholder="https://example.org/feed"
        autoFocus
      />
      <AccountChoice />
      <label className="field">
        <span>{t('backfill')}</span>
        <Select name="backfill" defaultValue={3}>
          {BACKFILLS.map((count) => (
            <option key={count} value={count}>
              {t('backfill-choice', { count })}
            </option>
          ))}
        </Select>
      </label>
    </CommandForm>
  );
}
