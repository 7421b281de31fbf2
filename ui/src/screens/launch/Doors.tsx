/** The desktop's two desks: offered on first launch, and whenever the editor wants to switch. */
import { useMutation } from '@tanstack/react-query';
import { ArrowRight, FlaskConical, LoaderCircle, Rss } from 'lucide-react';
import { Button } from 'react-aria-components';
import { messageOf } from '../../api/failure';
import { Notice } from '../../components/Notice';
import { t } from '../../i18n/messages';
import { openDesk } from '../../native/tauri';

const DOORS = [
  {
    kind: 'rehearsal',
    icon: FlaskConical,
    title: t('door-rehearsal'),
    text: t('door-rehearsal-text'),
  },
  { kind: 'own', icon: Rss, title: t('door-own'), text: t('door-own-text') },
] as const;

/** `error` is why the desk chosen last time did not start. */
export function Doors({ error }: { error?: unknown }) {
  const opening = useMutation({ mutationFn: openDesk });
  const failure = opening.isIdle ? error : opening.error;
  return (
    <>
      <div className="doors">
        {DOORS.map(({ kind, icon: Icon, title, text }) => (
          <Button
            key={kind}
            className="door"
            data-testid={`door-${kind}`}
            isDisabled={opening.isPending}
            onPress={() => opening.mutate(kind)}
          >
            <span className="door-icon">
              <Icon />
            </span>
            <span className="door-title">
              {title}
              {opening.isPending && opening.variables === kind ? (
                <LoaderCircle className="spin" />
              ) : (
                <ArrowRight />
              )}
            </span>
            <span className="soft">{text}</span>
          </Button>
        ))}
      </div>
      {failure != null && (
        <Notice tone="red" role="alert" title={t('desk-failed')} text={messageOf(failure)} />
      )}
    </>
  );
}
