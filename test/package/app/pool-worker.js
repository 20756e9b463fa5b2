import "tileweld/worker";
