import { useQuery } from '@tanstack/react-query';
import { Newspaper } from 'lucide-react';
import { useCallback } from 'react';
import { answer, api, byId } from '../../api/client';
import type { Article } from '../../api/types';

/** The article's picture, served by Semel: the page never contacts the news site. */
export function ArticleImage({ article, className }: { article: Article; className: string }) {
  const { data: picture } = useQuery({
    queryKey: ['image', article.id],
    queryFn: () =>
      answer(api.GET('/api/v1/articles/{id}/image', { ...byId(article.id), parseAs: 'blob' })),
    enabled: article.has_image,
  });
  const display = useCallback(
    (image: HTMLImageElement | null) => {
      if (!image || !picture) return;
      const address = URL.createObjectURL(picture);
      image.src = address;
      return () => URL.revokeObjectURL(address);
    },
    [picture],
  );
  return (
    <span className={`picture ${className}`}>
      {picture ? <img ref={display} alt="" /> : <Newspaper />}
    </span>
  );
}
