import { CircleUser, Compass, Keyboard, LogOut } from 'lucide-react';
import { Suspense, useEffect, useState, type ReactNode } from 'react';
import { Link, Redirect, Route, Switch, useLocation } from 'wouter';
import { signOut, useSession } from '../access/session.js';
import { Button } from '../ui/button.js';
import { Loading } from '../ui/loaded.js';
import { Badge, Empty } from '../ui/notices.js';
import { Page } from '../ui/page.js';
import { useShortcut } from '../ui/shortcuts.js';
import { announceFailure } from '../ui/toasts.js';
import { inWords } from '../ui/words.js';
import { Banners } from './banners.js';
import { CrashGuard } from './crash-guard.js';
import { pagesFor } from './pages.js';
import { ShortcutsDialog } from './shortcuts-dialog.js';

function NavLink({ to, children }: { to: string; children: ReactNode }): ReactNode {
  const [path] = useLocation();
  const isCurrent = path === to || path.startsWith(`${to}/`);
  return (
    <Link href={to} className="nav-link" aria-current={isCurrent ? 'page' : undefined}>
      {children}
    </Link>
  );
}

function Sidebar(): ReactNode {
  const session = useSession();
  const [showsKeys, setShowsKeys] = useState(false);
  useShortcut('?', () => setShowsKeys(true));
  return (
    <header className="sidebar">
      <div className="brand">
        <img src="/icon.svg" alt="" width={28} height={28} />
        <div>
          <strong>Makegood</strong>
          <small>{session.shopName}</small>
        </div>
      </div>
      <nav aria-label="Main">
        {pagesFor(session).map(
          ({ path, link }) =>
            link && (
              <NavLink key={path} to={path}>
                <link.icon /> {link.label} {link.count && <link.count />}
              </NavLink>
            ),
        )}
      </nav>
      <div className="sidebar-foot">
        {session.sandbox && <Badge tone="accent">Sandbox: no real money</Badge>}
        <Button look="quiet" data-for="keyboards" onPress={() => setShowsKeys(true)}>
          <Keyboard /> Shortcuts
        </Button>
        <NavLink to="/account">
          <CircleUser />
          <span className="who">
            {session.name} <small>{inWords(session.role)}</small>
          </span>
        </NavLink>
        <Button look="quiet" onPress={() => void signOut().catch(announceFailure)}>
          <LogOut /> Sign out
        </Button>
      </div>
      {showsKeys && <ShortcutsDialog onClose={() => setShowsKeys(false)} />}
    </header>
  );
}

function NoSuchPage(): ReactNode {
  return (
    <Page title="Not found">
      <Empty icon={<Compass />} title="There is no such page, or your role cannot open it">
        <Link href="/">Go to the start</Link>
      </Empty>
    </Page>
  );
}

export function Shell(): ReactNode {
  const pages = pagesFor(useSession());
  const start = pages.find((page) => page.path !== '/overview');
  const [path, navigate] = useLocation();
  useShortcut('/', () => {
    if (path === '/cases') document.querySelector<HTMLElement>('[type=search]')?.focus();
    else navigate('/cases');
  });
  useEffect(() => {
    window.scrollTo(0, 0);
  }, [path]);
  return (
    <div className="shell">
      <a className="skip-link" href="#main">
        Skip to the content
      </a>
      <Sidebar />
      <main id="main" tabIndex={-1}>
        <Banners />
        <CrashGuard key={path}>
          <Switch>
            {pages.map(({ path: pattern, component: Content }) => (
              <Route key={pattern} path={pattern}>
                <Suspense fallback={<Loading />}>
                  <Content />
                </Suspense>
              </Route>
            ))}
            <Route path="/">
              <Redirect to={start?.path ?? '/account'} replace />
            </Route>
            <Route component={NoSuchPage} />
          </Switch>
        </CrashGuard>
      </main>
    </div>
  );
}
