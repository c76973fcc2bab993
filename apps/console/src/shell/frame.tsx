import { Component, type ReactNode, useEffect, useRef } from 'react';
import { Outlet, useLocation } from 'react-router';
import { Failure } from '../parts/states.js';
import { WithOverlays } from './overlays.js';
import { usePlace } from './place.js';
import { Sidebar } from './sidebar.js';

export function Frame(): ReactNode {
  const main = useRef<HTMLElement>(null);
  const { pathname } = useLocation();
  const page = `${pathname} ${usePlace().route}`;
  const shown = useRef(page);
  // As on a page load, a keyboard or a screen reader starts again from the top.
  useEffect(() => {
    if (shown.current === page) return;
    shown.current = page;
    window.scrollTo(0, 0);
    if (!main.current?.contains(document.activeElement))
      main.current?.focus({ preventScroll: true });
  }, [page]);
  return (
    <WithOverlays>
      <div className="frame">
        <Sidebar skip={() => main.current?.focus()} />
        <main ref={main} tabIndex={-1}>
          <Boundary key={page}>
            <Outlet />
          </Boundary>
        </main>
      </div>
    </WithOverlays>
  );
}

/** A page that cannot be drawn leaves the others within reach. */
class Boundary extends Component<{ children: ReactNode }, { error: Error | null }> {
  override state: { error: Error | null } = { error: null };

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  override render(): ReactNode {
    return this.state.error ? <Failure error={this.state.error} /> : this.props.children;
  }
}
