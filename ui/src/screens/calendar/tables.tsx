/** A day, hour by hour with every entry, and a week, day by day. */
import { Link } from '@tanstack/react-router';
import { memo, useLayoutEffect, useRef, type Ref } from 'react';
import type { Account } from '../../api/types';
import { accountLabel, handleOf, NetworkLogo } from '../../components/AccountName';
import { t } from '../../i18n/messages';
import { clock, dayOf, useNow } from '../../i18n/time';
import { Chip } from './Chip';
import { kindOf, LOOKS, type Entry } from './entries';
import { useFilling } from './filling';
import { dates, holds, isQuiet, quartersOf, type Period } from './periods';

interface Props {
  accounts: Account[];
  periods: Period[];
  lanes: Map<string, Entry[]>;
}

const within = (period: Period, lane: Entry[] = []) => lane.filter(({ at }) => holds(period, at));

function Heading({ account, scope }: { account: Account; scope: 'col' | 'row' }) {
  return (
    <th scope={scope} aria-label={accountLabel(account)} title={accountLabel(account)}>
      <span className="account-name">
        <NetworkLogo network={account.network} />
        <span className="clip">{handleOf(account)}</span>
      </span>
    </th>
  );
}

/** Hatches the quarters of an hour that are quiet. */
function Quiet({ quarters }: { quarters: boolean[] }) {
  if (!quarters.includes(true)) return null;
  return (
    <span className="quiet" role="img" aria-label={t('quiet-hours')}>
      {quarters.map((quiet, index) => (
        <span key={index} data-quiet={quiet} />
      ))}
    </span>
  );
}

interface HourProps extends Omit<Props, 'periods'> {
  hour: Period;
  now: number;
  /** While its entries are yet to be drawn, the height to keep for them. */
  reserved: number | undefined;
  ref: Ref<HTMLTableRowElement> | undefined;
}

const Hour = memo(function Hour({ accounts, lanes, hour, now, reserved, ref }: HourProps) {
  const quarters = quartersOf(hour);
  return (
    <tr ref={ref} style={{ height: reserved }} aria-current={holds(hour, now) ? 'time' : undefined}>
      <th scope="row">
        <time>{clock(hour.from)}</time>
      </th>
      {accounts.map((account, lane) => (
        <td key={account.id} data-hour={hour.from}>
          <Quiet quarters={quarters.map((time) => isQuiet(account, time))} />
          {!reserved &&
            within(hour, lanes.get(account.id)).map((entry) => (
              <Chip key={entry.id} entry={entry} lane={lane} now={now} />
            ))}
        </td>
      ))}
    </tr>
  );
});

export function Day({ accounts, periods, lanes }: Props) {
  const now = useNow();
  const current = periods.findIndex((hour) => holds(hour, now));
  // Another day than today opens on its morning.
  const opening = current < 0 ? 11 : current;
  const row = useRef<HTMLTableRowElement>(null);
  useLayoutEffect(() => {
    row.current?.scrollIntoView({ block: 'center', inline: 'start' });
  }, [opening]);
  const count = () =>
    periods.map((hour) => accounts.map(({ id }) => within(hour, lanes.get(id)).length));
  const reserved = useFilling(count, opening, row);
  return (
    <table className="day" style={{ minWidth: 64 + accounts.length * 124 }}>
      <thead>
        <tr>
          <td />
          {accounts.map((account) => (
            <Heading key={account.id} account={account} scope="col" />
          ))}
        </tr>
      </thead>
      <tbody>
        {periods.map((hour, index) => (
          <Hour
            key={hour.from}
            ref={index === opening ? row : undefined}
            accounts={accounts}
            lanes={lanes}
            hour={hour}
            now={now}
            reserved={reserved[index]}
          />
        ))}
      </tbody>
    </table>
  );
}

const SHOWN_IN_A_DAY = 3;
const weekday = dates({ weekday: 'short', day: 'numeric' });

/** A busy day is counted by kind: a few headlines out of a hundred would say nothing. */
function Tally({ entries, now }: { entries: Entry[]; now: number }) {
  const kinds: string[] = entries.map((entry) => kindOf(entry, now));
  return Object.entries(LOOKS).map(([kind, { icon: Icon, tone, word }]) => {
    const count = kinds.filter((each) => each === kind).length;
    const label = t('tally', { word, count });
    return (
      count > 0 && (
        <span
          key={kind}
          className={`badge tone-${tone}`}
          role="img"
          aria-label={label}
          title={label}
        >
          <Icon />
          {count}
        </span>
      )
    );
  });
}

export function Week({ accounts, periods, lanes }: Props) {
  const now = useNow();
  return (
    <table className="week">
      <thead>
        <tr>
          <td />
          {periods.map((day) => (
            <th key={day.from} scope="col" aria-current={holds(day, now) ? 'date' : undefined}>
              <Link
                to="/calendar"
                search={(rest) => ({ ...rest, view: undefined, date: dayOf(day.from) })}
              >
                {weekday.format(new Date(dayOf(day.from)))}
              </Link>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {accounts.map((account, lane) => (
          <tr key={account.id}>
            <Heading account={account} scope="row" />
            {periods.map((day) => {
              const entries = within(day, lanes.get(account.id));
              return (
                <td key={day.from} data-day={day.from}>
                  {entries.length > SHOWN_IN_A_DAY ? (
                    <Link
                      className="tally"
                      to="/calendar"
                      search={{ date: dayOf(day.from), account: account.id }}
                    >
                      <Tally entries={entries} now={now} />
                    </Link>
                  ) : (
                    entries.map((entry) => (
                      <Chip key={entry.id} entry={entry} lane={lane} now={now} />
                    ))
                  )}
                </td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
