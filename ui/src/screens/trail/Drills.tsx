/** Drills: each stages a way to post twice, in a scratch ledger, and shows that one post results. */
import { Link } from '@tanstack/react-router';
import { Play } from 'lucide-react';
import { useMay } from '../../api/desk';
import type { Drill, Pair } from '../../api/types';
import { DialogButton } from '../../components/DialogButton';
import { namesUnder, t } from '../../i18n/messages';
import { DrillReport } from './DrillReport';

const DRILLS = namesUnder('scenario-') as Drill[];

const REPLAYS: Record<Pair['cause'], Drill | undefined> = {
  double_click: 'double-click',
  two_workers: 'two-workers',
  lost_response: 'lost-response',
  changed_identity: 'changed-id',
  posted_outside: 'restored-backup',
  unknown: undefined,
};

function Run({ drill, label }: { drill: Drill; label: string }) {
  if (!useMay('drill')) return null;
  return (
    <DialogButton
      wide
      icon={Play}
      label={label}
      title={t('drill-title', { name: t(`scenario-${drill}`) })}
    >
      {() => <DrillReport drill={drill} />}
    </DialogButton>
  );
}

/** Runs the drill that stages an incident's cause. */
export function Replay({ cause }: Pick<Pair, 'cause'>) {
  const drill = REPLAYS[cause];
  if (drill) return <Run drill={drill} label={t('replay')} />;
  return (
    <Link className="link" to="/trail" search={{ tab: 'drills' }}>
      {t('choose-drill')}
    </Link>
  );
}

export function Drills() {
  const mayDrill = useMay('drill');
  return (
    <div className="sheet" tabIndex={0}>
      <p className="soft">
        {t('drills-explained')} {!mayDrill && t('drills-who')}
      </p>
      <ul className="drills">
        {DRILLS.map((drill) => (
          <li key={drill} className="spread" aria-label={t(`scenario-${drill}`)}>
            <div>
              <h2>{t(`scenario-${drill}`)}</h2>
              <p className="soft">{t(`staging-${drill}`)}</p>
            </div>
            <Run drill={drill} label={t('run-drill')} />
          </li>
        ))}
      </ul>
    </div>
  );
}
