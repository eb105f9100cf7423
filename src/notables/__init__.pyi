from .errors import InputError as InputError
from .errors import ModelError as ModelError
from .errors import NotablesError as NotablesError
from .errors import ServiceError as ServiceError
from .errors import StoreError as StoreError
from .records import Page as Page
from .records import Person as Person
from .report import Report as Report
