from _mcp_shim.cli.main import main

raise SystemExit(main())
