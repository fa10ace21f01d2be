import { type ReactNode, useState } from "react";

interface ShortListProps<Item> {
  items: Item[];
  /** How many show before the reader asks for more. */
  first: number;
  className?: string;
  children: (item: Item) => ReactNode;
}

const STEP = 200;

export function ShortList<Item>({
  items,
  first,
  className,
  children,
}: ShortListProps<Item>): ReactNode {
  const [limit, setLimit] = useState(first);
  const shown = items.length === limit + 1 ? items : items.slice(0, limit);
  const hidden = items.length - shown.length;
  if (items.length === 0) return null;
  return (
    <ul className={className}>
      {shown.map((item, index) => (
        <li key={index}>{children(item)}</li>
      ))}
      {hidden > 0 && (
        <li>
          <button
            type="button"
            onClick={() => setLimit(limit + STEP)}
            className="link min-h-6 text-xs text-muted"
          >
            Show {Math.min(hidden, STEP)} more
          </button>
        </li>
      )}
    </ul>
  );
}
