import { ChevronRight } from 'lucide-react';

/** Raw text, a click away. */
export function Folded({ summary, text }: { summary: string; text: string }) {
  return (
    <details className="folded">
      <summary>
        <ChevronRight />
        {summary}
      </summary>
      <pre>{text}</pre>
    </details>
  );
}
