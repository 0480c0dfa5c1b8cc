import { TriangleAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { Button } from '../ui/button.js';
import { Empty } from '../ui/notices.js';

/** Without it, an error while rendering leaves a blank page. */
export class CrashGuard extends Component<{ children: ReactNode }, { crashed: boolean }> {
  override state = { crashed: false };

  static getDerivedStateFromError(): { crashed: boolean } {
    return { crashed: true };
  }

  override render(): ReactNode {
    if (!this.state.crashed) return this.props.children;
    return (
      <Empty icon={<TriangleAlert />} title="This page could not be shown">
        <p role="alert">
          The console met an error, or was upgraded while this tab was open. The browser’s log has
          the details.
        </p>
        <Button onPress={() => location.reload()}>Reload</Button>
      </Empty>
    );
  }
}
