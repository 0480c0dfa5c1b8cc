import { useEffect, useId, useRef, type ReactNode } from 'react';

/** Takes the focus from a page that has gone, so that keyboards and screen readers follow. */
export function PageTitle({ children }: { children: string }): ReactNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    if (!document.activeElement?.matches('input')) heading.current?.focus({ preventScroll: true });
  }, []);
  useEffect(() => {
    document.title = `${children} · Makegood`;
  }, [children]);
  return (
    <h1 ref={heading} tabIndex={-1}>
      {children}
    </h1>
  );
}

interface PageProps {
  title: string;
  about?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, about, actions, children }: PageProps): ReactNode {
  return (
    <div className="page">
      <header className="page-head">
        <div>
          <PageTitle>{title}</PageTitle>
          {about && <p className="muted">{about}</p>}
        </div>
        {actions}
      </header>
      {children}
    </div>
  );
}

interface PanelProps {
  title: string;
  aside?: ReactNode;
  look?: 'verified' | 'claimed';
  /** Lets a link on the page lead here. */
  anchor?: string;
  children: ReactNode;
}

export function Panel({ title, aside, look, anchor, children }: PanelProps): ReactNode {
  const id = useId();
  return (
    <section
      className={`panel ${look ?? ''}`}
      aria-labelledby={id}
      id={anchor}
      tabIndex={anchor ? -1 : undefined}
    >
      <header>
        <h2 id={id}>{title}</h2>
        {aside}
      </header>
      <div className="stack">{children}</div>
    </section>
  );
}

/** Terms without a value are left out. */
export function Details({ of }: { of: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className="details">
      {Object.entries(of)
        .filter(([, value]) => Boolean(value))
        .map(([term, value]) => (
          <div key={term}>
            <dt>{term}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
