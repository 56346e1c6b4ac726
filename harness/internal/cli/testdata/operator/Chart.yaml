apiVersion: v2
name: operator
description: A sound chart with what real operators have, none of which may become a finding.
version: 0.1.0
