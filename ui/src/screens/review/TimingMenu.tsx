/** The other half of the validate button: now, urgent, the next free slot, or a time. */
import { CalendarClock, ChevronUp, Hourglass, Send, Zap, type LucideIcon } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Menu, MenuItem, MenuTrigger, Popover } from 'react-aria-components';
import { accountLabel } from '../../components/AccountName';
import { Button } from '../../components/Button';
import { t } from '../../i18n/messages';
import { moment } from '../../i18n/time';
import type { Timing } from '../../intents/commands';
import { useShortcuts } from '../../keyboard/shortcuts';
import { TimeDialog } from '../../time/TimeDialog';
import { useSlots } from './slots';
import type { Draft } from './useDrafts';

/** What taking the next free slot would do to these drafts. */
export function SlotForecast({ drafts }: { drafts: Draft[] }) {
  const { known, waits } = useSlots(drafts);
  const [first, last] = [waits[0], waits.at(-1)];
  if (!known) return t('slot-unknown');
  if (!first || !last) return t('slot-free');
  if (first === last)
    return t('slot-one', { account: accountLabel(first.account), when: moment(first.at) });
  return t('slot-many', { count: waits.length, when: moment(last.at) });
}

interface ChoiceProps {
  icon: LucideIcon;
  label: string;
  onAction: () => void;
  children: ReactNode;
}

function Choice({ icon: Icon, label, onAction, children }: ChoiceProps) {
  return (
    <MenuItem textValue={label} onAction={onAction}>
      <Icon />
      <span slot="label">{label}</span> <span slot="description">{children}</span>
    </MenuItem>
  );
}

interface Props {
  /** What each choice validates. */
  drafts: Draft[];
  submit: string;
  isDisabled: boolean;
  onChoose: (timing: Timing) => void;
}

export function TimingMenu({ drafts, submit, isDisabled, onChoose }: Props) {
  const [open, setOpen] = useState(false);
  const [picking, setPicking] = useState(false);
  useShortcuts({ t: isDisabled ? undefined : () => setOpen(true) });
  return (
    <>
      <MenuTrigger isOpen={open} onOpenChange={setOpen}>
        <Button
          look="primary"
          icon={ChevronUp}
          keys="T"
          aria-label={t('timing')}
          isDisabled={isDisabled}
        />
        <Popover className="timing-menu" placement="top end">
          <Menu aria-label={t('timing')} autoFocus="first">
            <Choice icon={CalendarClock} label={t('timing-at')} onAction={() => setPicking(true)}>
              {t('timing-at-explained')}
            </Choice>
            <Choice
              icon={Hourglass}
              label={t('timing-slot')}
              onAction={() => onChoose({ slot: true })}
            >
              <SlotForecast drafts={drafts} />
            </Choice>
            <Choice icon={Send} label={t('timing-now')} onAction={() => onChoose({ slot: false })}>
              {t('timing-now-explained')}
            </Choice>
            <Choice icon={Zap} label={t('urgent')} onAction={() => onChoose({ urgent: true })}>
              {t('urgent-explained')}
            </Choice>
          </Menu>
        </Popover>
      </MenuTrigger>
      {picking && (
        <TimeDialog
          title={t('timing-title')}
          submit={submit}
          run={(at) => onChoose({ at })}
          onClose={() => setPicking(false)}
        />
      )}
    </>
  );
}
