import { useMutation } from '@tanstack/react-query';
import { Check, ClipboardCopy } from 'lucide-react';
import { useAccounts } from '../../api/desk';
import type { Story } from '../../api/types';
import { Button } from '../../components/Button';
import { Dialog } from '../../components/Dialog';
import { t } from '../../i18n/messages';
import { summary } from './summary';

export function CopySummary({ story }: { story: Story }) {
  const accounts = useAccounts();
  const copy = useMutation({
    mutationFn: async (text: string) => navigator.clipboard.writeText(text),
  });
  return (
    <span role="status">
      <Button
        icon={copy.isSuccess ? Check : ClipboardCopy}
        shortcut="c"
        onPress={() => copy.mutate(summary(story, accounts))}
      >
        {copy.isSuccess ? t('summary-copied') : t('copy-summary')}
      </Button>
      {/* A page served over plain HTTP has no clipboard. */}
      {copy.isError && (
        <Dialog title={t('copy-by-hand')} onClose={copy.reset}>
          <textarea
            className="quoted"
            aria-label={t('copy-by-hand')}
            rows={14}
            readOnly
            autoFocus
            value={copy.variables}
            onFocus={(event) => event.target.select()}
          />
        </Dialog>
      )}
    </span>
  );
}
