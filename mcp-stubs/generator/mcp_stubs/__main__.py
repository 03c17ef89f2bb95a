from mcp_stubs.cli import main

raise SystemExit(main())
