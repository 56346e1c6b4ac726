config: absent
