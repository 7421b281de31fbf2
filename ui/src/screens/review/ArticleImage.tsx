import { useQuery } from '@tanstack/react-query';
import { Newspaper } from 'lucide-react';
import { useCallback } from 'react';
import type { Article } from '../../api/types';
import { pictureQuery } from './pictures';

/** The article's picture, in a frame that has its size before it arrives. */
export function ArticleImage({ article, className }: { article: Article; className: string }) {
  const { data: picture } = useQuery({ ...pictureQuery(article.id), enabled: article.has_image });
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
